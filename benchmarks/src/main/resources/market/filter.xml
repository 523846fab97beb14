<graph xmlns="urn:carousel:graph:1" name="filter">
  <input-stream name="Buys">
    <column name="name" type="varchar"/>
    <column name="quantity" type="integer"/>
    <column name="price" type="double"/>
  </input-stream>
  <projection-filter name="Large" input="Buys">
    SELECT name, quantity * price AS amount FROM Buys WHERE quantity > 80 AND price > 500
  </projection-filter>
  <stream-output name="Results" input="Large"/>
</graph>
