vadd:
  summary: ベクトルセットに要素とそのベクトルを追加します。
vcard:
  summary: ベクトルセットの要素を数えます。
vdim:
  summary: ベクトルセットの次元数を返します。
vemb:
  summary: 要素のベクトルを読み出します。
vgetattr:
  summary: ベクトルセットの要素に付けた JSON を読み出します。
vinfo:
  summary: ベクトルセットの情報を表示します。
vismember:
  summary: ベクトルセットに要素があるかを返します。
vlinks:
  summary: 探索グラフの中で要素に隣接する要素を列挙します。
vrandmember:
  summary: ベクトルセットの要素をランダムに選びます。
vrange:
  summary: ベクトルセットの要素を、辞書順の範囲で列挙します。
vrem:
  summary: ベクトルセットから要素を削除します。
vsetattr:
  summary: ベクトルセットの要素に JSON を付けます。
vsim:
  summary: 指定したベクトルに最も似た要素を探します。
