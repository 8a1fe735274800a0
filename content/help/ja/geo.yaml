geoadd:
  summary: 位置インデックスに地点を追加します。
  about: 経度、緯度の順に指定します。実体は位置をスコアに変換したソート済みセットなので、地点の削除には `ZREM` を使います。
  returns: 新しく追加した地点の数。
geodist:
  summary: 2 地点間の距離を返します。
  about: 地球を球として計算します。単位を指定しなければメートルです。
  returns: 距離。どちらかの地点がなければ nil。
geohash:
  summary: 地点の位置を geohash の文字列で返します。
  about: geohash の先頭が同じ地点は、互いに近くにあります。
  returns: 地点ごとに 11 文字の文字列か nil。
geopos:
  summary: 地点の経度と緯度を返します。
  about: 位置は 52 ビットで格納されるため、登録した値とわずかにずれます。
  returns: 地点ごとに経度と緯度の組か nil。
georadius:
  summary: 座標から一定距離内の地点を探します。結果の保存もできます。
  returns: 地点の一覧。`STORE` を付けると、保存した個数。
georadius_ro:
  summary: 座標から一定距離内の地点を探します。
  returns: 地点の一覧。
georadiusbymember:
  summary: ある地点から一定距離内の地点を探します。結果の保存もできます。
  returns: 地点の一覧。`STORE` を付けると、保存した個数。
georadiusbymember_ro:
  summary: ある地点から一定距離内の地点を探します。
  returns: 地点の一覧。
geosearch:
  summary: 円または長方形の中にある地点を探します。
  about: '`ASC` は近い順に並べます。`COUNT` だけでは範囲内の全地点を調べますが、`ANY` を付けると必要な数が見つかった時点で止まります。'
  returns: 地点の一覧。`WITH` 系のオプションで指定した情報も付きます。
geosearchstore:
  summary: 円または長方形の中にある地点を保存します。
  about: 結果は位置インデックスです。`STOREDIST` を付けると、距離をスコアにしたソート済みセットになります。
  returns: 保存した地点の数。
