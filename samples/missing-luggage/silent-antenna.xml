<?xml version="1.0" encoding="UTF-8"?>
<graph xmlns="urn:carousel:graph:1" name="silent-antenna">
  <param name="silence" default="1m"/>

  <input-stream name="AntennaMsg">
    <column name="luggageID" type="varchar" required="true"/>
    <column name="antennaID" type="integer" required="true"/>
  </input-stream>

  <!-- Each read cancels its antenna's match and starts another, so only the last read before a silence is reported. -->
  <pattern name="Silent" input="AntennaMsg" key="antennaID" within="${silence}">
    <step name="heard"/>
    <absent/>
    <select>antennaID, heard.row_time AS lastHeard, heard.luggageID AS lastBag</select>
  </pattern>
  <stream-output name="Silences" input="Silent"/>
</graph>
