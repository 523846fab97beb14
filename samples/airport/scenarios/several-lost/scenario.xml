<?xml version="1.0" encoding="UTF-8"?>
<!-- Four bags in a row are lost, which is fewer than a crowd. Each is reported, and no antenna is blamed. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
