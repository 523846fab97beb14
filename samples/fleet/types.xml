<types xmlns="urn:carousel:types:1">
  <type name="Position">
    <member name="vehicle" type="varchar"/>
    <member name="reading" type="bigint"/>
    <!-- Kilometres from the depot. -->
    <member name="east" type="double"/>
    <member name="north" type="double"/>
    <member name="speed" type="double"/>
  </type>
  <type name="Alert">
    <member name="vehicle" type="varchar"/>
    <member name="reading" type="bigint"/>
    <member name="problem" type="varchar"/>
  </type>
</types>
