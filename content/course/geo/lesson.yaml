skills: [geo]
steps:
  - id: map
    kind: demonstration
    script: |
      GEOADD docks 139.767 35.681 tokyo
      GEOADD docks 139.701 35.690 shinjuku
      GEOADD docks 139.777 35.714 ueno
      GEOPOS docks ueno
    checks:
      - value: {key: docks, count: 3}

  - id: add
    setup: &docks |
      GEOADD docks 139.767 35.681 tokyo 139.701 35.690 shinjuku 139.777 35.714 ueno
      GEOADD docks 139.773 35.698 akihabara 139.739 35.629 shinagawa 139.731 35.663 roppongi
    checks:
      - id: placed
        probe: {send: GEOPOS docks shibuya, is: [139.702, 35.658], within: 0.0001}
      - id: others
        probe: {send: GEOPOS docks tokyo shinjuku ueno akihabara shinagawa roppongi, unchanged: true}
    right:
      - GEOADD docks 139.702 35.658 shibuya
      - GEOADD docks NX 139.7020 35.6580 shibuya
    wrong:
      - {lines: GEOADD docks 35.658 139.702 shibuya, fails: placed}
      - {lines: GEOADD shibuya 139.702 35.658 docks, fails: placed}
      - {lines: [DEL docks, GEOADD docks 139.702 35.658 shibuya], fails: others}
      - {lines: GEOADD docks 139.702 35.658 shibuya 139.702 35.658 ueno, fails: others}

  - id: swapped
    kind: prediction
    setup: GEOADD cities -0.13 51.51 london 12.50 41.90 rome
    script: |
      GEOADD cities 48.86 2.35 paris
      GEODIST cities london paris km
    answer: c
    checks:
      - probe: {send: GEODIST cities london paris km, at_least: 7000, at_most: 7200}

  - id: distance
    setup: *docks
    twin: GEOADD docks 139.69 35.70 shinjuku
    checks:
      - reply: {within: 0.001}
      - unchanged: docks
    right:
      - GEODIST docks tokyo shinjuku km
      - GEODIST docks shinjuku tokyo KM
    wrong:
      - {lines: GEODIST docks tokyo shinjuku, fails: reply}
      - {lines: GEOPOS docks tokyo shinjuku, fails: reply}

  - id: nearby
    setup: *docks
    twin: GEOADD docks 139.771 35.692 kanda 139.745 35.659 tower 139.764 35.672 ginza
    checks:
      - reply:
          within: 0.001
          same_as:
            - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km ASC
            - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km ASC WITHDIST
            - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3000 m ASC WITHDIST
            - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km ASC WITHCOORD
            - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km ASC WITHDIST WITHCOORD
            - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3000 m ASC WITHDIST WITHCOORD
      - unchanged: docks
    right:
      - GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km ASC
      - GEOSEARCH docks FROMLONLAT 139.77 35.7 BYRADIUS 3000 m WITHDIST ASC
      - GEORADIUS docks 139.77 35.70 3 km ASC
    wrong:
      - {lines: GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km, fails: reply}
      - {lines: GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 m ASC, fails: reply}
      - {lines: GEOSEARCH docks FROMLONLAT 139.77 35.70 BYRADIUS 3 km DESC, fails: reply}

  - id: underneath
    kind: prediction
    setup: *docks
    script: ZRANGE docks 0 -1
    answer: c
    checks:
      - value: {key: docks, type: zset, is: [shinagawa, roppongi, shinjuku, tokyo, akihabara, ueno]}

  - id: close
    setup: *docks
    checks:
      - id: closed
        value: {key: docks, is: [shinagawa, roppongi, shinjuku, tokyo, akihabara], any_order: true}
    right:
      - ZREM docks ueno
    wrong:
      - {lines: DEL ueno, fails: closed}
      - {lines: DEL docks, fails: closed}
      - {lines: GEOADD docks 0 0 ueno, fails: closed}

  - id: cells
    kind: demonstration
    skills: [geo, cost]
    setup: &bikes ":repeat 20000 GEOADD bikes 139.{i*2731%3989+5000} 35.{i*1237%3001+5500} b{i}"
    view: xray
    script: GEOSEARCH bikes FROMLONLAT 139.77 35.70 BYRADIUS 300 m ASC

  - id: wide
    kind: prediction
    skills: [geo, cost]
    setup: *bikes
    script: GEOSEARCH bikes FROMLONLAT 139.77 35.70 BYRADIUS 100 km ASC COUNT 1
    answer: c

  - id: nearest
    skills: [geo, cost]
    setup: *bikes
    twin: GEOADD bikes 139.70001 35.66001 fresh
    checks:
      - reply:
          within: 0.001
          same_as:
            - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 500 m ASC COUNT 1
            - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 500 m ASC COUNT 1 WITHDIST
            - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 0.5 km ASC COUNT 1 WITHDIST
            - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 500 m ASC COUNT 1 WITHCOORD
            - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 500 m ASC COUNT 1 WITHDIST WITHCOORD
            - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 0.5 km ASC COUNT 1 WITHDIST WITHCOORD
      - unchanged: bikes
      - budget: {steps: 4000}
    right:
      - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 500 m ASC COUNT 1
      - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 1 km COUNT 1 WITHDIST
      - GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYBOX 1 1 km ASC COUNT 1
      - GEORADIUS bikes 139.70 35.66 500 m COUNT 1 ASC
    wrong:
      - {lines: GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 50 km ASC COUNT 1, fails: budget}
      - {lines: GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 50 km ASC COUNT 1 ANY, fails: reply}
      - {lines: GEOSEARCH bikes FROMLONLAT 139.70 35.66 BYRADIUS 500 m ASC, fails: reply}
