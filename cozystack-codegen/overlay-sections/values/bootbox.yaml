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
