<?xml version="1.0" encoding="UTF-8"?>
<!-- The job of graph.xml, with the same input, parameters and alerts, done by Esper alone. -->
<graph xmlns="urn:carousel:graph:1" name="missing-luggage-epl">
  <param name="travelTime" default="10s"/>
  <param name="remember" default="15m"/>

  <input-stream name="AntennaMsg">
    <column name="luggageID" type="varchar" required="true"/>
    <column name="antennaID" type="integer" required="true"/>
  </input-stream>

  <epl name="Missing" input="AntennaMsg" horizon="${remember}"><![CDATA[
    create window Seen#time(duration(${remember})) as AntennaMsg;
    create index SeenByBag on Seen(luggageID);
    insert into Seen select * from AntennaMsg;

    // A read leaves this window at its deadline.
    insert rstream into Due select rstream luggageID from AntennaMsg#time(duration(${travelTime}));

    on Due as due insert into Lacking
    select due.luggageID as luggageID, max(seen.antennaID) as lastAntenna
    from Seen as seen where seen.luggageID = due.luggageID
    having count(distinct seen.antennaID) < 4;

    // Each read of a bag has a deadline, and only the first may raise an alert.
    create window Reported#time(duration(${remember})) as Lacking;
    on Lacking as bag merge Reported as known where known.luggageID = bag.luggageID
    when not matched then insert select bag.luggageID as luggageID, bag.lastAntenna as lastAntenna;

    select luggageID, lastAntenna from Reported
  ]]></epl>
  <stream-output name="Alerts" input="Missing"/>
</graph>
