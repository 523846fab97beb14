<?xml version="1.0" encoding="UTF-8"?>
<!-- Deadlines wait for an hour at most. Then the bags on the belt are listed as unconfirmed, with no further alarm. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
