<?xml version="1.0" encoding="UTF-8"?>
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../silent-antenna.xml">
    <set name="silence" value="20s"/>
  </graph>
</scenario>
