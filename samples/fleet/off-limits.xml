<graph xmlns="urn:carousel:graph:1" name="off-limits">
  <param name="radius" default="20"/>
  <input-stream name="Position">
    <column name="vehicle" type="varchar"/>
    <column name="reading" type="bigint"/>
    <column name="east" type="double"/>
    <column name="north" type="double"/>
  </input-stream>
  <projection-filter name="TooFar" input="Position">
    SELECT vehicle, reading, 'off limits' AS problem FROM Position WHERE SQRT(east * east + north * north) > ${radius}
  </projection-filter>
  <stream-output name="Alert" input="TooFar"/>
</graph>
