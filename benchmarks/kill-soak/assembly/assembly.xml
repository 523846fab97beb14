<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="urn:carousel:assembly:1" name="soak">
  <graph file="belt.xml"/>
  <graph file="audit.xml"/>

  <route from="soap:/reads" to="iep:belt/Reads"/>
  <route from="jms:queue:reads" to="iep:belt/Reads"/>

  <route from="iep:belt/Alerts" to="file:alerts.log"/>
  <route from="iep:belt/Alerts" to="jms:queue:alerts"/>
  <route from="iep:belt/Alerts" to="iep:audit/Alerts"/>
</assembly>
