<?xml version="1.0" encoding="UTF-8"?>
<!-- Antenna 9 is not in the table. It neither stands in for antenna 4, nor starts a journey, nor finds a bag. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
