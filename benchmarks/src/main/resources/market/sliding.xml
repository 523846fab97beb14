<graph xmlns="urn:carousel:graph:1" name="sliding">
  <input-stream name="Buys">
    <column name="name" type="varchar"/>
    <column name="quantity" type="integer"/>
    <column name="price" type="double"/>
  </input-stream>
  <time-window name="Recent" input="Buys" size="10s"/>
  <relation-aggregator name="Busy" input="Recent">
    SELECT name, SUM(quantity) AS amount FROM Recent GROUP BY name HAVING SUM(quantity) > 700
  </relation-aggregator>
  <insert-stream name="Changes" input="Busy"/>
  <stream-output name="Results" input="Changes"/>
</graph>
