<graph xmlns="urn:carousel:graph:1" name="tumbling">
  <input-stream name="Buys">
    <column name="name" type="varchar"/>
    <column name="quantity" type="integer"/>
    <column name="price" type="double"/>
  </input-stream>
  <time-aggregator name="Totals" input="Buys" size="10s">
    SELECT name, SUM(quantity) * MAX(price) AS amount FROM Buys GROUP BY name
  </time-aggregator>
  <stream-output name="Results" input="Totals"/>
</graph>
