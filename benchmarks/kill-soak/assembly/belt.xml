<?xml version="1.0" encoding="UTF-8"?>
<!-- Each read gives one alert, at a deadline. Its count shows any state that a recovery gets wrong. -->
<graph xmlns="urn:carousel:graph:1" name="belt">
  <!-- An upgrade changes this, so Recent is rebuilt from the journal while Wait keeps its deadlines. -->
  <param name="recent" default="2s"/>

  <input-stream name="Reads">
    <column name="readID" type="varchar" required="true"/>
    <column name="antennaID" type="integer" required="true"/>
  </input-stream>
  <time-window name="Recent" input="Reads" size="${recent}"/>
  <time-window name="Wait" input="Reads" size="500ms"/>
  <delete-stream name="Due" input="Wait"/>
  <projection-filter name="Counted" input="Due" lookup="Recent">
    SELECT readID, (SELECT COUNT(*) FROM Recent WHERE Recent.antennaID = Due.antennaID) AS neighbours FROM Due
  </projection-filter>
  <save-stream name="Save" input="Counted" table="alerts"/>
  <stream-output name="Alerts" input="Counted"/>
</graph>
