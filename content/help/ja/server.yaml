acl:
  summary: ユーザーとその権限を管理します。
acl|cat:
  summary: コマンドのカテゴリ、またはカテゴリ内のコマンドを列挙します。
acl|deluser:
  summary: ユーザーを削除し、その接続を閉じます。
acl|dryrun:
  summary: ユーザーがコマンドを実行できるかを調べます。
acl|genpass:
  summary: 強いランダムなパスワードを生成します。
acl|getuser:
  summary: ユーザーの権限を表示します。
acl|help:
  summary: ACL のサブコマンドを列挙します。
acl|list:
  summary: すべてのユーザーとそのルールを列挙します。
acl|load:
  summary: ユーザーをファイルから読み直します。
acl|log:
  summary: 最近拒否したコマンドとログインを表示します。
acl|save:
  summary: ユーザーをファイルに書き出します。
acl|setuser:
  summary: ユーザーを作るか、そのルールを変更します。
acl|users:
  summary: ユーザー名を列挙します。
acl|whoami:
  summary: この接続のユーザー名を返します。
bgrewriteaof:
  summary: AOF（追記専用ファイル）をバックグラウンドで短く書き直します。
bgsave:
  summary: データのスナップショットをバックグラウンドでディスクに書き出します。
command:
  summary: クライアントライブラリ向けに、全コマンドの情報を返します。
  returns: 全コマンド分の `COMMAND INFO` の内容。
command|count:
  summary: コマンドを数えます。
  returns: 個数。
command|docs:
  summary: コマンドの概要と引数を返します。
  about: redis-cli の入力ヒントはこれを元にしています。
  returns: コマンドごとの名前と値の組。
command|getkeys:
  summary: コマンドを実行せずに、引数からキーを抜き出します。
  returns: キーの一覧。
command|getkeysandflags:
  summary: コマンドの引数からキーを抜き出し、それぞれへの操作を返します。
  returns: キーとそのフラグの一覧。
command|help:
  summary: COMMAND のサブコマンドを列挙します。
command|info:
  summary: コマンドの引数の数、フラグ、キーの位置を返します。
  about: 引数の数（arity）はコマンド名も含みます。-3 は 3 語以上という意味です。
  returns: コマンドごとの情報。不明なコマンドは nil。
command|list:
  summary: コマンド名を列挙します。
  returns: 名前の一覧。
config:
  summary: サーバーの設定を読み書きします。
config|get:
  summary: パターンに一致する設定を読み出します。
  returns: 名前と値を交互に並べたもの。
config|help:
  summary: CONFIG のサブコマンドを列挙します。
config|resetstat:
  summary: INFO のカウンターを 0 に戻します。
  returns: '`OK`。'
config|rewrite:
  summary: 現在の設定を設定ファイルに書き出します。
config|set:
  summary: サーバーを動かしたまま設定を変更します。
  about: 複数指定したうちの 1 つでも拒否されると、どれも変更されません。
  returns: '`OK`。'
dbsize:
  summary: データベースのキーを数えます。
  about: 個数は記録されているので、キーは調べません。
  returns: 個数。
debug:
  summary: テストデータを作ったり、わざとサーバーを止めたりします。
  about: '`POPULATE` は `key:0`、`key:1` と続くキーを追加します。`SLEEP` は遅いコマンドと同じように全クライアントを待たせます。実際のサーバーでは、`DEBUG` はデフォルトで無効です。'
  returns: '`OK`。'
failover:
  summary: 書き込みを失わずに、レプリカと役割を交代します。
flushall:
  summary: すべてのデータベースのキーをすべて削除します。
  about: 確認はありません。`ASYNC` を付けるとバックグラウンドでメモリを解放します。
  returns: '`OK`。'
flushdb:
  summary: このデータベースのキーをすべて削除します。
  about: 確認はありません。`ASYNC` を付けるとバックグラウンドでメモリを解放します。
  returns: '`OK`。'
hotkeys:
  summary: CPU 時間や通信量を最も使っているキーを探します。
hotkeys|get:
  summary: 見つかったホットキーを表示します。
hotkeys|help:
  summary: HOTKEYS のサブコマンドを列挙します。
hotkeys|reset:
  summary: ホットキーの調査結果を捨てます。
hotkeys|start:
  summary: ホットキーの調査を始めます。
hotkeys|stop:
  summary: ホットキーの調査を止めます。
info:
  summary: サーバーの状態とカウンターを表示します。
  about: セクションを指定すると、その部分だけを返します。`memory`、`stats`（ヒット、ミス、追い出し）、`keyspace`、`clients`、`commandstats`、`errorstats`、`server` があります。
  returns: '`name:value` 形式の行。'
lastsave:
  summary: 最後のスナップショットの Unix 時刻を返します。
latency:
  summary: サーバーが記録した遅延を調べます。
latency|doctor:
  summary: 最近の遅延を文章で説明します。
latency|graph:
  summary: 指定した種類の遅延の推移をグラフにします。
latency|help:
  summary: LATENCY のサブコマンドを列挙します。
latency|histogram:
  summary: コマンドの実行時間の分布を表示します。
latency|history:
  summary: 指定した種類の遅延の記録を列挙します。
latency|latest:
  summary: 種類ごとに、直近の遅延と最大の遅延を表示します。
latency|reset:
  summary: 遅延の記録を消します。
lolwut:
  summary: コンピューターアートとサーバーのバージョンを表示します。
memory:
  summary: 何がメモリを使っているかを調べます。
memory|doctor:
  summary: メモリの使い方に問題がないかを文章で報告します。
  returns: 短いレポート。
memory|help:
  summary: MEMORY のサブコマンドを列挙します。
memory|malloc-stats:
  summary: メモリアロケーター自身のレポートを表示します。
memory|purge:
  summary: 未使用のメモリを OS に返すよう、アロケーターに求めます。
  about: キーは削除されません。
  returns: '`OK`。'
memory|stats:
  summary: メモリ使用量を、データとオーバーヘッドに分けて表示します。
  returns: 名前と値の組。
memory|usage:
  summary: キーとその値が使っているバイト数を返します。
  about: Redis は大きなコレクションを 5 つの要素から推定します。`SAMPLES 0` ならすべて調べます。チューターが返すのは、Redis での使用量を見積もったモデル値です。
  returns: バイト数。キーがなければ nil。
module:
  summary: コマンドや型を追加するモジュールを管理します。
module|help:
  summary: MODULE のサブコマンドを列挙します。
module|list:
  summary: 読み込み済みのモジュールを列挙します。
module|load:
  summary: ファイルからモジュールを読み込みます。
module|loadex:
  summary: ファイルからモジュールを、設定付きで読み込みます。
module|unload:
  summary: サーバーからモジュールを外します。
monitor:
  summary: サーバーが実行するすべてのコマンドをリアルタイムで表示します。
  about: 各コマンドを監視中の全クライアントにコピーするので、忙しいサーバーは遅くなります。`RESET` で終了します。
  returns: '`OK` のあと、コマンドごとに 1 行。'
psync:
  summary: レプリカが受け取り損ねた書き込みを要求します。レプリカが送るコマンドです。
replconf:
  summary: レプリカとプライマリの間で、設定と進み具合を伝えます。
replicaof:
  summary: このサーバーを別のサーバーのレプリカにするか、プライマリに戻します。
restore-asking:
  summary: スロットがサーバー間を移動している間に、キーを復元します。
role:
  summary: このサーバーがプライマリ、レプリカ、Sentinel のどれかを返します。
save:
  summary: 全クライアントを待たせて、スナップショットをディスクに書き出します。
shutdown:
  summary: サーバーを停止します。保存する設定なら、先に保存します。
slaveof:
  summary: このサーバーをレプリカにします。REPLICAOF の旧名です。
slowlog:
  summary: 遅いコマンドの記録（スローログ）を調べます。
slowlog|get:
  summary: 最近の遅いコマンドを表示します。
  about: 実行に `slowlog-log-slower-than` マイクロ秒以上かかったコマンドが記録されます。待ち時間や通信時間は含みません。
  returns: 新しい順に、ID、時刻、所要マイクロ秒、コマンド、クライアント。
slowlog|help:
  summary: SLOWLOG のサブコマンドを列挙します。
slowlog|len:
  summary: スローログのエントリを数えます。
  returns: 個数。
slowlog|reset:
  summary: スローログを空にします。
  returns: '`OK`。'
swapdb:
  summary: 2 つのデータベースの中身を入れ替えます。
  about: キーのコピーは発生せず、全クライアントに即座に反映されます。
  returns: '`OK`。'
sync:
  summary: データ全体のコピーを要求します。古いレプリカが送るコマンドです。
time:
  summary: サーバーの現在時刻を返します。
  returns: Unix 時刻（秒）と、端数のマイクロ秒。
trimslots:
  summary: クラスターの指定した範囲のスロットにあるキーを削除します。
