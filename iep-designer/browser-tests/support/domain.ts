import { createSocket } from 'node:dgram';

/** A DDS domain in which no program of this machine has one of the ports that a node greets. */
export async function unusedDomain() {
  for (let domain = 99; domain > 0; domain--) {
    const ports = Array.from({ length: 32 }, (_, program) => 7410 + 250 * domain + 2 * program);
    if ((await Promise.all(ports.map(isFree))).every(Boolean)) return domain;
  }
  throw new Error('No DDS domain is free');
}

function isFree(port) {
  const socket = createSocket('udp4');
  return new Promise((resolve) => {
    socket.once('error', () => socket.close(() => resolve(false)));
    socket.bind(port, '127.0.0.1', () => socket.close(() => resolve(true)));
  });
}
