<?xml version="1.0" encoding="UTF-8"?>
<!-- A delivered bag raises nothing when it is read again: at once, after its deadline, or hours later. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
