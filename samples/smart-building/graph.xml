<?xml version="1.0" encoding="UTF-8"?>
<graph xmlns="urn:carousel:graph:1" name="building">
  <param name="empty" default="5m"/>
  <param name="tooHot" default="30"/>
  <param name="calm" default="1m"/>

  <!-- A room is occupied from a movement until none has been seen for a time. -->
  <input-stream name="Motion" x="0" y="0">
    <column name="room" type="varchar" required="true"/>
    <column name="value" type="boolean" required="true"/>
  </input-stream>
  <projection-filter name="Movements" input="Motion" x="0" y="96">SELECT room FROM Motion WHERE value</projection-filter>
  <time-window name="RecentMovements" input="Movements" size="${empty}" x="0" y="192"/>
  <distinct name="Occupied" input="RecentMovements" x="0" y="288"/>
  <insert-stream name="Entered" input="Occupied" x="-128" y="384"/>
  <delete-stream name="Emptied" input="Occupied" x="128" y="384"/>
  <projection-filter name="LightsOn" input="Entered" x="-128" y="480">
    SELECT room, 'light' AS property, TRUE AS value FROM Entered
  </projection-filter>
  <projection-filter name="LightsOff" input="Emptied" x="128" y="480">
    SELECT room, 'light' AS property, FALSE AS value FROM Emptied
  </projection-filter>

  <!-- A room is hot until it has been calm for a time, so a reading that hovers at the limit raises one alarm. -->
  <input-stream name="Temperature" x="512" y="0">
    <column name="room" type="varchar" required="true"/>
    <column name="value" type="double" required="true"/>
  </input-stream>
  <projection-filter name="HotReadings" input="Temperature" x="512" y="96">
    SELECT room FROM Temperature WHERE value > ${tooHot}
  </projection-filter>
  <time-window name="RecentHeat" input="HotReadings" size="${calm}" x="512" y="192"/>
  <distinct name="Hot" input="RecentHeat" x="512" y="288"/>
  <delete-stream name="Cooled" input="Hot" x="384" y="384"/>
  <insert-stream name="Overheated" input="Hot" x="640" y="384"/>
  <projection-filter name="FanOff" input="Cooled" x="384" y="480">
    SELECT room, 'fan' AS property, FALSE AS value FROM Cooled
  </projection-filter>
  <projection-filter name="FanOn" input="Overheated" x="640" y="480">
    SELECT room, 'fan' AS property, TRUE AS value FROM Overheated
  </projection-filter>
  <projection-filter name="HeatAlarm" input="Overheated" x="896" y="480">
    SELECT room, 'is over ${tooHot} °C' AS alarm FROM Overheated
  </projection-filter>

  <input-stream name="Presence" x="1152" y="0">
    <column name="unit" type="varchar" required="true"/>
    <column name="room" type="varchar"/>
    <column name="online" type="boolean" required="true"/>
  </input-stream>
  <projection-filter name="SilenceAlarm" input="Presence" x="1152" y="480">
    SELECT room, 'has lost its unit ' || unit AS alarm FROM Presence WHERE NOT online
  </projection-filter>

  <input-stream name="Failures" x="1408" y="0">
    <column name="room" type="varchar"/>
    <column name="property" type="varchar" required="true"/>
    <column name="error" type="varchar" required="true"/>
  </input-stream>
  <projection-filter name="FailureAlarm" input="Failures" x="1408" y="480">
    SELECT room, 'cannot set its ' || property || ': ' || error AS alarm FROM Failures
  </projection-filter>

  <merge name="AllCommands" input="LightsOn LightsOff FanOff FanOn" x="256" y="608"/>
  <stream-output name="Commands" input="AllCommands" x="256" y="704"/>
  <merge name="AllAlarms" input="HeatAlarm SilenceAlarm FailureAlarm" x="1152" y="608"/>
  <stream-output name="Alarms" input="AllAlarms" x="1152" y="704"/>
</graph>
