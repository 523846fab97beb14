<cluster xmlns="urn:carousel:cluster:1">
  <network name="safety">
    <agent name="speeding">
      <input type="Position"/>
      <output type="Alert"/>
      <epl horizon="1s">
        insert into Alert select vehicle, reading, 'speeding' as problem from Position(speed > 90)
      </epl>
    </agent>
    <agent name="off-limits">
      <input type="Position"/>
      <output type="Alert"/>
      <graph file="off-limits.xml"/>
    </agent>
    <agent name="dispatch" node="north">
      <input type="Alert"/>
      <output type="Alert" to="file:fleet-alerts.log"/>
    </agent>
  </network>
</cluster>
