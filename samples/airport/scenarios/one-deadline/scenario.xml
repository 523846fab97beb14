<?xml version="1.0" encoding="UTF-8"?>
<!-- A journey has one deadline, five minutes from its first sighting, however often the bag is read. JUST is
     complete a millisecond before it, and LATE at it, which is too late. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
