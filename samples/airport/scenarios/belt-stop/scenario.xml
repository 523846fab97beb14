<?xml version="1.0" encoding="UTF-8"?>
<!-- The last read before the stop is at 08:01:04, so the alarm comes at 08:02:04. The belt runs again at 08:21:20,
     and LOST is reported those 19m16s after its first deadline. No other bag is, nor B6, which is checked in
     meanwhile. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
