<?xml version="1.0" encoding="UTF-8"?>
<!-- A bag that is jammed under an antenna, and read without a break, is reported once and is not found by those
     reads. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml">
    <set name="travelTime" value="1m"/>
  </graph>
</scenario>
