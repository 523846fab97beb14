/* A Cyclone DDS program, built on the IDL that Carousel prints. "vehicle echo" writes a report and prints the one that
   comes back. "vehicle odd" has a writer and a reader that match nothing, until its input ends. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include "dds/dds.h"
#include "report.h"

static int echo(dds_entity_t participant, dds_entity_t reports, dds_entity_t echoes, dds_qos_t *qos) {
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, DDS_SECS(5));
  dds_entity_t writer = dds_create_writer(participant, reports, qos, NULL);
  dds_entity_t reader = dds_create_reader(participant, echoes, qos, NULL);
  int32_t seats = 40;
  fleet_Report sent = {
      .level = 200, .vehicle = "Zürich 7", .moving = true, .speed = 52.5, .port = -3, .metres = 9000000000,
      .load = 0.1f, .fare = "2.50", .built = 20454, .due = 45000250, .seen = 1767254400123,
      .seats = {._maximum = 1, ._length = 1, ._buffer = &seats}};
  void *samples[1] = {NULL};
  dds_sample_info_t info;
  for (int tries = 0; tries < 150; tries++) {
    dds_write(writer, &sent);
    dds_sleepfor(DDS_MSECS(200));
    if (dds_take(reader, samples, &info, 1, 1) > 0 && info.valid_data) {
      fleet_Report *got = samples[0];
      printf("%d %s %d %g %d %" PRId64 " %g %s %d %d %" PRId64 " %d:%d %d\n", got->level, got->vehicle, got->moving,
             got->speed, got->port, got->metres, got->load, got->fare, got->built, got->due, got->seen,
             got->seats._length, got->seats._buffer[0], got->note._length);
      return 0;
    }
  }
  return 1;
}

static int odd(dds_entity_t participant, dds_entity_t reports, dds_entity_t echoes, dds_qos_t *qos) {
  /* So long that each announcement comes in fragments. */
  static char padding[20000];
  dds_qset_userdata(qos, padding, sizeof padding);
  dds_qset_reliability(qos, DDS_RELIABILITY_BEST_EFFORT, 0);
  dds_qset_ownership(qos, DDS_OWNERSHIP_EXCLUSIVE);
  dds_qset_partition1(qos, "depot");
  dds_create_writer(participant, reports, qos, NULL);
  dds_reset_qos(qos);
  dds_qset_durability(qos, DDS_DURABILITY_TRANSIENT_LOCAL);
  dds_qset_deadline(qos, DDS_MSECS(1500));
  dds_qset_liveliness(qos, DDS_LIVELINESS_MANUAL_BY_TOPIC, DDS_SECS(1));
  dds_create_reader(participant, echoes, qos, NULL);
  return getchar() != EOF;
}

int main(int count, char **words) {
  dds_entity_t participant = dds_create_participant(DDS_DOMAIN_DEFAULT, NULL, NULL);
  dds_entity_t reports = dds_create_topic(participant, &fleet_Report_desc, "Report", NULL, NULL);
  dds_entity_t echoes = dds_create_topic(participant, &fleet_Report_desc, "Echo", NULL, NULL);
  int result = (count > 1 && strcmp(words[1], "odd") == 0 ? odd : echo)(participant, reports, echoes, dds_create_qos());
  dds_delete(participant);
  return result;
}
