<?xml version="1.0" encoding="UTF-8"?>
<!-- One read is stamped an hour ahead. It is refused, and moves no time: B1 is not overdue, and no later read is late.
     Nor does a read that is 5 s ahead, which skew allows, make one late that is 4 s on its way. -->
<scenario xmlns="urn:carousel:scenario:1">
  <graph file="../../graph.xml"/>
</scenario>
