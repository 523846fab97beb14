<types xmlns="urn:carousel:types:1">
  <type name="fleet::Report">
    <member name="level" type="octet"/>
    <member name="vehicle" type="varchar"/>
    <member name="moving" type="boolean"/>
    <member name="speed" type="double"/>
    <member name="port" type="smallint"/>
    <member name="metres" type="bigint"/>
    <member name="load" type="float"/>
    <member name="fare" type="decimal"/>
    <member name="built" type="date"/>
    <member name="due" type="time"/>
    <member name="seen" type="timestamp"/>
    <member name="seats" type="integer" optional="true"/>
    <member name="note" type="varchar" optional="true"/>
  </type>
</types>
