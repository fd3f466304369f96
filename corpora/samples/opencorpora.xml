<?xml version="1.0" encoding="utf-8"?>
<annotation version="0.12">
<text id="1" name="Образец">
<tags><tag>Тема:быт</tag></tags>
<paragraphs><paragraph>
<sentence><source>Острая игла уколола палец.</source><tokens>
<token text="Острая"><tfr t="Острая"><v><l t="острый"><g v="ADJF"/><g v="Qual"/><g v="femn"/><g v="sing"/><g v="nomn"/></l></v></tfr></token>
<token text="игла"><tfr t="игла"><v><l t="игла"><g v="NOUN"/><g v="inan"/><g v="femn"/><g v="sing"/><g v="nomn"/></l></v></tfr></token>
<token text="уколола"><tfr t="уколола"><v><l t="уколол"><g v="VERB"/><g v="perf"/><g v="tran"/><g v="femn"/><g v="sing"/><g v="past"/><g v="indc"/></l></v></tfr></token>
<token text="палец"><tfr t="палец"><v><l t="палец"><g v="NOUN"/><g v="inan"/><g v="masc"/><g v="sing"/><g v="nomn"/></l></v><v><l t="палец"><g v="NOUN"/><g v="inan"/><g v="masc"/><g v="sing"/><g v="accs"/></l></v></tfr></token>
<token text="."><tfr t="."><v><l t="."><g v="PNCT"/></l></v></tfr></token>
</tokens></sentence>
<sentence><source>Старое дерево качается.</source><tokens>
<token text="Старое"><tfr t="Старое"><v><l t="старый"><g v="ADJF"/><g v="Qual"/><g v="neut"/><g v="sing"/><g v="nomn"/></l></v></tfr></token>
<token text="дерево"><tfr t="дерево"><v><l t="дерево"><g v="NOUN"/><g v="inan"/><g v="neut"/><g v="sing"/><g v="nomn"/></l></v></tfr></token>
<token text="качается"><tfr t="качается"><v><l t="качаюсь"><g v="VERB"/><g v="impf"/><g v="intr"/><g v="sing"/><g v="3per"/><g v="pres"/><g v="indc"/></l></v></tfr></token>
<token text="."><tfr t="."><v><l t="."><g v="PNCT"/></l></v></tfr></token>
</tokens></sentence>
</paragraph></paragraphs>
</text>
<text id="2" name="Образец">
<tags><tag>Тема:быт</tag></tags>
<paragraphs><paragraph>
<sentence><source>Мастер точит тупые ножи.</source><tokens>
<token text="Мастер"><tfr t="Мастер"><v><l t="мастер"><g v="NOUN"/><g v="anim"/><g v="masc"/><g v="sing"/><g v="nomn"/></l></v></tfr></token>
<token text="точит"><tfr t="точит"><v><l t="точу"><g v="VERB"/><g v="impf"/><g v="tran"/><g v="sing"/><g v="3per"/><g v="pres"/><g v="indc"/></l></v></tfr></token>
<token text="тупые"><tfr t="тупые"><v><l t="тупой"><g v="ADJF"/><g v="Qual"/><g v="inan"/><g v="plur"/><g v="accs"/></l></v></tfr></token>
<token text="ножи"><tfr t="ножи"><v><l t="нож"><g v="NOUN"/><g v="inan"/><g v="masc"/><g v="plur"/><g v="accs"/></l></v></tfr></token>
<token text="."><tfr t="."><v><l t="."><g v="PNCT"/></l></v></tfr></token>
</tokens></sentence>
</paragraph></paragraphs>
</text>
</annotation>
