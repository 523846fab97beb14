<?xml version="1.0" encoding="UTF-8"?>
<!-- A bag that no antenna reads is reported once, though its check-in is sent twice. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
