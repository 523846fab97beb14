<?xml version="1.0" encoding="UTF-8"?>
<!-- Both bags are delivered, and then lost on a second journey, which B1 starts at the desk and B2 at the first
     antenna. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
