<?xml version="1.0" encoding="UTF-8"?>
<!-- The server is down from 08:00:35 to 08:20:00, four times the travel time, while the belt runs on. Once it is back,
     the fresh bag NEW comes first, then the queue of reads, and last the queue of check-ins. Only LOST and DURING are
     reported, each at its own deadline, and the belt is not said to have stopped. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
