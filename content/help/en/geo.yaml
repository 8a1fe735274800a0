geoadd:
  summary: Adds places to a geo index.
  about: Longitude comes before latitude. The index is a sorted set whose scores encode positions, so `ZREM` removes a place.
  returns: How many places are new.
  example:
    - GEOADD cities 139.69 35.69 Tokyo 135.50 34.69 Osaka
    - TYPE cities
geodist:
  summary: Gives the distance between two places.
  about: It treats the Earth as a sphere. The unit is metres unless you name another.
  returns: The distance, or nil if either place is missing.
  example:
    - GEOADD cities 139.69 35.69 Tokyo 135.50 34.69 Osaka
    - GEODIST cities Tokyo Osaka KM
geohash:
  summary: Gives the positions of places as geohash text.
  about: Places whose geohashes begin alike are near each other.
  returns: Eleven letters for each place, or nil.
  example:
    - GEOADD cities 139.69 35.69 Tokyo
    - GEOHASH cities Tokyo
geopos:
  summary: Gives the longitude and latitude of places.
  about: A position is stored in 52 bits, so it comes back slightly changed.
  returns: A pair for each place, or nil.
  example:
    - GEOADD cities 139.69 35.69 Tokyo
    - GEOPOS cities Tokyo
georadius:
  summary: Finds the places within a distance of a point, and can store them.
  returns: The places; with `STORE`, how many were stored.
  example:
    - GEOADD cities 139.69 35.69 Tokyo 135.50 34.69 Osaka
    - GEORADIUS cities 135.77 35.01 100 KM
georadius_ro:
  summary: Finds the places within a distance of a point.
  returns: The places.
  example:
    - GEOADD cities 139.69 35.69 Tokyo 135.50 34.69 Osaka
    - GEORADIUS_RO cities 135.77 35.01 100 KM
georadiusbymember:
  summary: Finds the places within a distance of another place, and can store them.
  returns: The places; with `STORE`, how many were stored.
  example:
    - GEOADD cities 135.77 35.01 Kyoto 135.50 34.69 Osaka
    - GEORADIUSBYMEMBER cities Kyoto 100 KM ASC
georadiusbymember_ro:
  summary: Finds the places within a distance of another place.
  returns: The places.
  example:
    - GEOADD cities 135.77 35.01 Kyoto 135.50 34.69 Osaka
    - GEORADIUSBYMEMBER_RO cities Kyoto 100 KM ASC
geosearch:
  summary: Finds the places inside a circle or a box.
  about: '`ASC` puts the nearest first. `COUNT` alone still looks at every place in the area; with `ANY` it stops as soon as it has enough.'
  returns: The places, each with whatever the `WITH` options ask for.
  example:
    - GEOADD cities 139.69 35.69 Tokyo 135.50 34.69 Osaka
    - GEOSEARCH cities FROMLONLAT 135.77 35.01 BYRADIUS 100 KM ASC WITHDIST
geosearchstore:
  summary: Stores the places inside a circle or a box.
  about: The result is a geo index, or with `STOREDIST` a sorted set of distances.
  returns: How many places were stored.
  example:
    - GEOADD cities 139.69 35.69 Tokyo 135.50 34.69 Osaka
    - GEOSEARCHSTORE near cities FROMMEMBER Osaka BYRADIUS 100 KM
