<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-phh">
    <comment>Poker hand history</comment>
    <sub-class-of type="text/plain"/>
    <icon name="cardtable"/>
    <glob pattern="*.phh"/>
    <glob pattern="*.phhs"/>
  </mime-type>
</mime-info>
