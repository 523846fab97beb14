<graph xmlns="urn:carousel:graph:1" name="pattern">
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
  <pattern name="Profit" input="Buys Sells" key="name" within="10s">
    <step name="b" input="Buys"/>
    <step name="s" input="Sells">price > b.price</step>
    <select>name, s.price - b.price AS amount</select>
  </pattern>
  <stream-output name="Results" input="Profit"/>
</graph>
