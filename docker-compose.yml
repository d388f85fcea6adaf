# Set MASTERMIND_LAN_HOST to this machine's LAN address: a container cannot find it out.

# The daily code changes at this machine's midnight, or at that of TZ if it is set.
x-local-time: &local-time /etc/localtime:/etc/localtime:ro

x-server: &server
  build: .
  restart: unless-stopped
  depends_on: [broker]
  ulimits:
    nofile: 21000

services:
  server:
    <<: *server
    ports: ["1296:1296"]
    volumes: ["store:/data", *local-time]
    environment:
      TZ:
      MASTERMIND_NAME: Mastermind
      MASTERMIND_MQTT: mqtt://broker
      MASTERMIND_PUBLIC_URL: ws://${MASTERMIND_LAN_HOST:-localhost}:1296/ws

  server2:
    <<: *server
    profiles: [cluster]
    ports: ["1297:1296"]
    volumes: ["store2:/data", *local-time]
    environment:
      TZ:
      MASTERMIND_NAME: Mastermind 2
      MASTERMIND_MQTT: mqtt://broker
      MASTERMIND_PUBLIC_URL: ws://${MASTERMIND_LAN_HOST:-localhost}:1297/ws

  broker:
    image: eclipse-mosquitto:2
    restart: unless-stopped
    user: mosquitto
    ports: ["127.0.0.1:1883:1883"]
    volumes: ["./deploy/mosquitto.conf:/mosquitto/config/mosquitto.conf:ro"]
    healthcheck:
      test: [CMD, mosquitto_pub, -h, 127.0.0.1, -t, health, -n, -q, "1"]
      interval: 10s
      timeout: 3s

volumes:
  store:
  store2:
