<?xml version="1.0" encoding="UTF-8"?>
<!-- The operator's file. It goes into the server's home. -->
<gateway xmlns="urn:carousel:gateway:1" offline-after="10s">
  <!-- The simulator's port. A real board is at a path such as /dev/ttyUSB0. -->
  <units at="serial:/tmp/carousel-boards?baud=115200"/>

  <set name="intervalMs" value="500"/>

  <token name="phones" rights="command"/>
  <token name="lobby-screen" rights="read"/>
  <token name="wifi-boards" rights="report"/>
</gateway>
