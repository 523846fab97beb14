<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="urn:carousel:assembly:1" name="missing-luggage">
  <graph file="graph.xml"/>
  <graph file="silent-antenna.xml"/>

  <route from="soap:/services/luggage" to="iep:missing-luggage/AntennaMsg"/>
  <route from="http:/events/luggage" to="iep:missing-luggage/AntennaMsg"/>
  <route from="jms:queue:antenna-reads" to="iep:missing-luggage/AntennaMsg"/>

  <route from="iep:missing-luggage/Alerts" to="file:missing-luggage.log"/>
  <route from="iep:missing-luggage/Alerts" to="jms:queue:missing-luggage"/>

  <route from="iep:missing-luggage/AntennaMsg" to="iep:silent-antenna/AntennaMsg"/>
  <route from="iep:silent-antenna/Silences" to="file:silent-antennas.log"/>
</assembly>
