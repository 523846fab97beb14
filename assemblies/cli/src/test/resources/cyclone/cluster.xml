<cluster xmlns="urn:carousel:cluster:1">
  <network name="interop">
    <agent name="echo">
      <input type="fleet::Report"/>
      <output type="fleet::Report" topic="Echo"/>
      <output type="fleet::Report" to="file:reports.log"/>
    </agent>
  </network>
</cluster>
