<graph xmlns="urn:carousel:graph:1" name="join">
  <input-stream name="Buys">
    <column name="name" type="varchar"/>
    <column name="quantity" type="integer"/>
    <column name="price" type="double"/>
  </input-stream>
  <input-stream name="Sells">
    <column name="name" type="varchar"/>
    <column name="quantity" type="integer"/>
    <column name="price" type="double"/>
  </input-stream>
  <time-window name="Bought" input="Buys" size="10s"/>
  <time-window name="Sold" input="Sells" size="10s"/>
  <relation-map name="Pairs" input="Bought Sold">
    SELECT b.name, s.price - b.price AS amount FROM Bought b JOIN Sold s ON b.name = s.name
  </relation-map>
  <insert-stream name="NewPairs" input="Pairs"/>
  <stream-output name="Results" input="NewPairs"/>
</graph>
