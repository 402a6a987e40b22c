<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.cardtable.Cardtable</id>
  <name>Cardtable</name>
  <summary>Play cards against bots that explain every move</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Cardtable deals high-low stud, Texas hold'em, three-card draw, blackjack and Rummy 500. Its bots say
      why they made each move, and any hand can be played again step by step.
    </p>
    <p>Write players of your own in Python or Scheme, and measure them in matches.</p>
  </description>
  <launchable type="desktop-id">local.cardtable.Cardtable.desktop</launchable>
  <provides>
    <binary>cardtable</binary>
    <mediatype>application/x-phh</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="money-gambling">moderate</content_attribute>
  </content_rating>
</component>
