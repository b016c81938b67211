kind: BootBox
doc: Network boot for bare-metal machines. It must be named `bootbox` and live in `tenant-root`.
fields:
  whitelistHTTP: Serves boot files over HTTP only to the networks in `whitelist`.
  whitelist: The networks, as CIDRs, that may fetch boot files. While `whitelistHTTP` is on, an empty list lets nobody in.
  machines:
    doc: The machines that may boot from the network.
    type: Machine
  machines[].arch: The processor's architecture, such as `x86_64`.
  machines[].hostname: The name that the machine is given.
  machines[].ip:
    doc: The address that DHCP gives it.
    type: MachineAddress
  machines[].ip.address: The machine's own IP address.
  machines[].ip.gateway: Its router.
  machines[].ip.netmask: Its network's mask, such as `255.255.255.0`.
  machines[].leaseTime: How many seconds its DHCP lease lasts.
  machines[].mac: The hardware addresses by which it is recognised.
  machines[].nameServers: The resolvers that DHCP announces to it.
  machines[].timeServers: The NTP servers that DHCP announces to it.
  machines[].uefi: Whether it starts through UEFI rather than a BIOS.

chart:
  renders-in: tenant
  interpolated:
    - paths: ["machines[].hostname", "machines[].mac[]"]
      at: [plain]
    - paths: ["machines[].arch"]
      at: [plain]
      when: machines[].mac
    - paths: ["whitelist[]"]
      at: [quoted]
      when: whitelistHTTP

values:
  - object: Hardware
    names: ["machines[].hostname"]
    unquoted: ["machines[].hostname", "machines[].arch", "machines[].mac[]"]
    required: ["machines[].hostname", "machines[].mac"]
    constraints:
      - fields: ["machines[].mac[]"]
        pattern:
          regex: "([0-9a-fA-F]{2}:){5}[0-9a-fA-F]{2}"
          expected: a MAC address with colons, such as 02:00:5e:10:00:01
      - fields: ["machines[].ip.*"]
        enum: [address, family, gateway, netmask]
  - object: Ingress
    when: host
    hosts: ["bootbox.{host}"]

footprint:
  parts:
    - name: Matchbox
      containers: [{limits: {cpu: 200m, memory: 256Mi}, requests: {cpu: 50m, memory: 128Mi}}]
