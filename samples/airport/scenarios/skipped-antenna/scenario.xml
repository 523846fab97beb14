<?xml version="1.0" encoding="UTF-8"?>
<!-- A bag that reached the end without screening stays sought while it circles there, until it is screened. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
