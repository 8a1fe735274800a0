auth:
  summary: サーバーにパスワードを渡します。
  about: パスワードを設定したサーバーは、認証が済むまでほかのコマンドを拒否します。
  returns: '`OK` かエラー。'
client:
  summary: 接続を調べ、管理します。
client|caching:
  summary: 次のコマンドが読むキーを追跡するかどうかを指定します。
client|getname:
  summary: この接続の名前を返します。
  returns: 名前。なければ nil。
client|getredir:
  summary: キーの変更通知をどのクライアントに転送しているかを返します。
client|help:
  summary: CLIENT のサブコマンドを列挙します。
client|id:
  summary: この接続の番号を返します。
  about: 番号は増える一方で、再利用されません。
  returns: 番号。
client|info:
  summary: この接続の情報を表示します。
  returns: '`name=value` を並べた 1 行。'
client|kill:
  summary: 接続を閉じます。
  about: フィルターを指定すると、そのすべてに一致する接続を閉じます。`SKIPME NO` を付けない限り、自分の接続は閉じません。
  returns: 閉じた接続の数。アドレスだけを渡したときは `OK`。
client|list:
  summary: すべての接続の情報を表示します。
  about: '`cmd` は直前のコマンド、`idle` はそれからの秒数です。フラグ `b` はブロック中を表します。'
  returns: 接続ごとに 1 行。
client|no-evict:
  summary: メモリの使いすぎでクライアントを切断するとき、この接続を対象から外します。
  returns: '`OK`。'
client|no-touch:
  summary: この接続の読み出しを、キーの使用として数えないようにします。
  about: ツールでキーを調べても、どのキーが追い出されるかに影響しなくなります。
  returns: '`OK`。'
client|pause:
  summary: 指定したミリ秒の間、クライアントのコマンド（または書き込みだけ）を待たせます。
  returns: '`OK`。'
client|reply:
  summary: この接続への応答を止めたり再開したりします。
  about: '`SKIP` は次の応答だけを省きます。'
  returns: '`ON` なら `OK`。それ以外は何も返しません。'
client|setinfo:
  summary: この接続が使っているクライアントライブラリを記録します。
  returns: '`OK`。'
client|setname:
  summary: この接続に名前を付けます。
  about: 名前は `CLIENT LIST` とスローログに表示されます。空白は使えません。
  returns: '`OK`。'
client|tracking:
  summary: このクライアントが読んだキーの変更を通知させます。
client|trackinginfo:
  summary: この接続のキー追跡の状態を表示します。
client|unblock:
  summary: ブロックするコマンドで待っているクライアントを起こします。
  about: 相手はタイムアウトしたときと同じように戻ります。`ERROR` を付けるとエラーを受け取ります。
  returns: ブロック中だったら 1、そうでなければ 0。
client|unpause:
  summary: 一時停止を予定より早く終えます。
  returns: '`OK`。'
echo:
  summary: メッセージをそのまま返します。
  returns: 渡したメッセージ。
hello:
  summary: プロトコルのバージョンを選び、サーバーの情報を返します。
  about: バージョン 3 では、応答にマップ、セット、浮動小数点数、プッシュメッセージが加わります。
  returns: 名前と値の組。
ping:
  summary: サーバーが応答するかを確かめます。
  returns: '`PONG` か、渡したメッセージ。'
quit:
  summary: サーバーに接続を閉じるよう求めます。
  about: そのまま接続を閉じてもかまいません。
  returns: '`OK`。'
reset:
  summary: 接続を最初の状態に戻します。
  about: トランザクション、購読、`MONITOR` を終了し、データベース 0 と RESP2 に戻ります。データは変わりません。
  returns: '`RESET`。'
select:
  summary: この接続で使うデータベースを切り替えます。
  about: データベースは 0 番から 16 個あります。キーは別々ですが、メモリは共有で、1 つのスレッドを順番に使います。
  returns: '`OK`。'
