eval:
  summary: ほかのクライアントを割り込ませずに、Lua スクリプトを実行します。
  about: 数値は、続く引数のうちいくつがキーかを表します。キーは `KEYS` に、残りは `ARGV` に入ります。コマンドは `redis.call` で実行します。実行中は全クライアントが待たされ、途中で失敗してもそれまでの書き込みは残ります。
  returns: スクリプトの戻り値。数値は小数部が切り捨てられ、`false` は nil になり、テーブルは最初の `nil` で終わります。
eval_ro:
  summary: 読み出し専用の Lua スクリプトを実行します。
  returns: スクリプトの戻り値。
evalsha:
  summary: サーバーにあるスクリプトを、SHA-1 で指定して実行します。
  about: キャッシュは再起動で消えます。`NOSCRIPT` が返ったら、クライアントはスクリプトを送り直します。
  returns: スクリプトの戻り値。
evalsha_ro:
  summary: キャッシュ済みの読み出し専用スクリプトを、SHA-1 で指定して実行します。
  returns: スクリプトの戻り値。
fcall:
  summary: 読み込み済みのライブラリの関数を実行します。
  about: 関数には、キーとそれ以外の引数が 2 つのテーブルで渡されます。
  returns: 関数の戻り値。
fcall_ro:
  summary: no-writes フラグ付きで登録された関数を実行します。
  returns: 関数の戻り値。
function:
  summary: Lua 関数のライブラリを管理します。
function|delete:
  summary: ライブラリとその関数を削除します。
  returns: '`OK`。'
function|dump:
  summary: すべてのライブラリを、FUNCTION RESTORE で読めるバイト列にします。
function|flush:
  summary: すべてのライブラリを削除します。
  returns: '`OK`。'
function|help:
  summary: FUNCTION のサブコマンドを列挙します。
function|kill:
  summary: まだ書き込みをしていない実行中の関数を止めます。
  about: チューターでは、関数はステップ数の上限か Ctrl+C で終わるので、止める対象はありません。
  returns: '`OK`。実行中の関数がなければエラー。'
function|list:
  summary: ライブラリとその関数の情報を表示します。
  returns: ライブラリごとの名前と値の組。
function|load:
  summary: 名前付きの Lua 関数のライブラリを読み込みます。
  about: 1 行目は `#!lua name=NAME` で、コードから `redis.register_function` を呼びます。キャッシュしたスクリプトと違い、ライブラリはデータと一緒に保存、複製されます。
  returns: ライブラリの名前。
function|restore:
  summary: FUNCTION DUMP が返したバイト列からライブラリを読み込みます。
function|stats:
  summary: 実行中の関数と、ライブラリや関数の数を表示します。
  returns: 名前と値の組。
script:
  summary: Lua スクリプトのキャッシュを管理します。
script|debug:
  summary: 次のスクリプトで Lua デバッガーを使うかどうかを切り替えます。
script|exists:
  summary: スクリプトがキャッシュにあるかを返します。
  returns: SHA-1 ごとに 1 か 0。
script|flush:
  summary: スクリプトのキャッシュを空にします。
  returns: '`OK`。'
script|help:
  summary: SCRIPT のサブコマンドを列挙します。
script|kill:
  summary: まだ書き込みをしていない実行中のスクリプトを止めます。
  about: チューターでは、スクリプトはステップ数の上限か Ctrl+C で終わるので、止める対象はありません。
  returns: '`OK`。実行中のスクリプトがなければエラー。'
script|load:
  summary: スクリプトを実行せずにキャッシュに入れます。
  returns: '`EVALSHA` に渡す SHA-1。'
