<?xml version="1.0" encoding="UTF-8"?>
<!-- Antenna 2 misses eight bags. The fifth deadline gives the one alarm. Only LOST, which also misses a working
     antenna, is reported. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
