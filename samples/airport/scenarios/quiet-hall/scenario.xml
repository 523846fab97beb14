<?xml version="1.0" encoding="UTF-8"?>
<!-- An empty belt is no stop and no dead antenna, and nor is the last bag of a wave being lost. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
