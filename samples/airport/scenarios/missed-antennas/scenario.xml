<?xml version="1.0" encoding="UTF-8"?>
<!-- An alert lists the missed antennas in the order of the belt, and gives the latest sighting, which for BACK is
     not the furthest. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
