<?xml version="1.0" encoding="UTF-8"?>
<!-- B1 turns up and goes on to the end, and B2 is carried there: one Found row each. B3 turns up and is lost again. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
