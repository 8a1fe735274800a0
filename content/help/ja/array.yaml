arcount:
  summary: 配列の中で、値が入っている位置を数えます。
ardel:
  summary: 配列の指定した位置を空にします。
ardelrange:
  summary: 配列の指定した範囲を空にします。
arget:
  summary: 配列の 1 つの位置を読み出します。
argetrange:
  summary: 配列の範囲を、空の位置も含めて読み出します。
argrep:
  summary: 配列の範囲から、一致するテキストを探します。
arinfo:
  summary: 配列の格納方法を表示します。
arinsert:
  summary: 配列のカーソル位置に値を書き込み、カーソルを進めます。
arlastitems:
  summary: 配列に最後に入れた値を読み出します。
arlen:
  summary: 配列の使用中の最大位置に 1 を足した値を返します。
armget:
  summary: 配列の複数の位置を読み出します。
armset:
  summary: 配列の複数の位置に値を書き込みます。
arnext:
  summary: 次の ARINSERT が書き込む位置を返します。
arop:
  summary: 配列の範囲について、合計や個数などを集計します。
arring:
  summary: 決まったサイズで先頭に戻る配列に、値を書き込みます。
arscan:
  summary: 配列の範囲から、使用中の位置とその値を列挙します。
arseek:
  summary: 配列のカーソルを移動します。
arset:
  summary: 配列の指定した位置から順に値を書き込みます。
