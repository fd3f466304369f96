<?xml version="1.0" encoding="utf-8"?>
<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt><title>Образец</title></titleStmt></fileDesc></teiHeader>
<TEI><text><body>
<p><hi>О</hi>страя игла<note>Швейная игла.</note> уко-
<lb break="no"/>лола палец.</p>
<p>Старое <choice><sic>древо</sic><corr>дерево</corr></choice><lb/>качается.</p>
</body></text></TEI>
<TEI><text><body><p><s>
<w lemma="мастер" pos="NOUN" msd="Case=Nom|Gender=Masc|Number=Sing">Мастер</w>
<w lemma="точить" pos="VERB" msd="Number=Sing|Person=3">точит</w>
<w lemma="тупой" pos="ADJ" msd="Case=Acc|Number=Plur">тупые</w>
<w lemma="нож" pos="NOUN" msd="Case=Acc|Gender=Masc|Number=Plur">ножи</w>
<pc>.</pc>
</s></p></body></text></TEI>
</teiCorpus>
