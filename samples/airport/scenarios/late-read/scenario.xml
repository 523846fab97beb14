<?xml version="1.0" encoding="UTF-8"?>
<!-- The last read of JUST is made a second before its deadline and arrives after it, behind a newer one: it counts.
     LATE's read at antenna 2 takes two minutes to come. It is refused, so the bag seems to have skipped that antenna. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
