<doc id="1">
<s>
Острая	Afpfsnf	острый-a
игла	Ncfsnn	игла-n
уколола	Vmis-sfa-e	уколоть-v
палец	Ncmsan	палец-n
<g/>
.	SENT	.-x
</s>
<s>
Старое	Afpnsnf	старый-a
дерево	Ncnsnn	дерево-n
качается	Vmip3s-m-p	качаться-v
<g/>
.	SENT	.-x
</s>
</doc>
<doc id="2">
<s>
Мастер	Ncmsny	мастер-n
точит	Vmip3s-a-p	точить-v
тупые	Afp-paf	тупой-a
ножи	Ncmpan	нож-n
<g/>
.	SENT	.-x
</s>
</doc>
