<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="56" tileheight="64" tilecount="23" columns="6">
 <image source="terrain.png" width="336" height="256"/>
 <tile id="0" type="clear"/>
 <tile id="1" type="road"/>
 <tile id="2" type="village"/>
 <tile id="3" type="woods"/>
 <tile id="4" type="slope"/>
 <tile id="5" type="stream"/>
 <tile id="6" type="water"/>
 <tile id="7" type="rock"/>
 <tile id="8" type="chasm"/>
 <tile id="9" type="floor"/>
 <tile id="10" type="bridge"/>
 <tile id="11" type="rubble"/>
 <tile id="12" type="stair"/>
 <tile id="13" type="wall"/>
 <tile id="14" type="tower"/>
 <tile id="15" type="culvert"/>
 <tile id="16" type="court"/>
 <tile id="17" type="dike"/>
 <tile id="18" type="pillar"/>
 <tile id="19" type="tomb"/>
 <tile id="20" type="fissure"/>
 <tile id="21" type="daylight"/>
 <tile id="22" type="sky"/>
</tileset>
