<?xml version="1.0" encoding="UTF-8"?>
<!-- With antenna 4 dead, a bag that passed 3 may have arrived or not, so it is listed as unconfirmed: B1 to B4 after
     a second travel time, since no alarm explained them yet. LOST never reached 2, and is reported. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
