<?xml version="1.0" encoding="UTF-8"?>
<!-- A journey may take far longer than anything is remembered: SLOW takes two days, and is not reported. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml">
    <set name="travelTime" value="3d"/>
    <set name="remember" value="10m"/>
  </graph>
</scenario>
