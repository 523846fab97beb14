<types xmlns="urn:carousel:types:1">
  <type name="Fuel">
    <member name="vehicle" type="varchar"/>
    <member name="reading" type="bigint"/>
    <member name="litres" type="double"/>
  </type>
</types>
