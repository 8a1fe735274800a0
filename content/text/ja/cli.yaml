root: "ターミナルで Redis を学ぶ"
root_long: |-
  ターミナルで Redis を学びます。本物のコマンドを入力すると内蔵エンジンが実行し、
  データの形と各コマンドのコストを画面に描きます。

  コマンドを省略すると、コースを前回の続きから開きます。
version: "{{.version}}（Redis {{.redis}} の動作に準拠）"
learn: "レッスンや課題を開く"
play: "サンドボックス（自由に使える空のエンジン）を開く"
list: "レッスン、課題、合格状況を一覧する"
show: "レッスンや課題の本文を表示する"
check: "入力を課題への新しい解答として採点し、記録する"
exec: "入力を空のエンジンで実行し、redis-cli と同じ形式で表示する"
pack: "レッスンのパックを扱う"
pack_verify: "すべての解答と本文中の応答を実行してパックを検証する（省略時は内蔵コース）"
flag_lang: "表示言語 `en|ja`（省略時はロケールに従う）"
flag_pack: "内蔵コースの代わりに `DIR` のパックか、同梱の onboarding を使う"
flag_data_dir: "進捗を `DIR` に保存する（省略時は $KVTUTOR_DATA_DIR かユーザーのデータフォルダー）"
flag_seed: "レッスンのデータとすべての乱数を、シード `N` から決める"
flag_json: "JSON で出力する"
flag_solution: "模範解答の行だけを表示する"
flag_only: "`LESSON[/STEP]` だけを検証する（カンマ区切りで複数指定できる）"
flag_costs: "各解答のコストと、不合格になるチェックを表示する"
misuse: |-
  {{.error}}
  使い方: {{.usage}}
  詳しくは {{.command}} --help を見てください。
bad_lang: "--lang には en か ja を指定してください。"
no_pack: "パックのフォルダーを開けません: {{.error}}"
no_terminal: |-
  チューターにはターミナルが必要ですが、入力か出力がターミナルではありません。代わりに次を使えます:
    kvtutor list                      レッスンを一覧する
    kvtutor show LESSON[/STEP]        レッスンを読む
    kvtutor check LESSON/STEP [FILE]  解答を採点する
    kvtutor exec [FILE]               Redis のコマンドを実行する
lesson: "{{.id}}: {{.title}}（{{.done}}/{{.steps}} 完了）"
open_check: "ほかのチェックに合格してから判定します"
passed: "合格です。"
not_passed: "不合格です。"
problems: "問題が {{.count}} 件あります。"
proved: "パックに問題はありません。レッスン {{.lessons}}、課題 {{.steps}}（うち採点対象 {{.graded}}）、実行した解答とスクリプト {{.answers}}、実行した本文中のコマンド {{.examples}}。"
trial_right: "正答  {{.lines}}  [{{.cost}}]"
trial_wrong: "誤答  {{.lines}}  [{{.cost}}]"
cost: "{{.steps}}、{{.trips}}、{{.bytes}}"
flag_ceiling: "実メモリが `SIZE` を超えるコマンドを拒否する"
flag_steps: "スクリプトなどの長いコマンドを `N` ステップで止める"
bad_ceiling: "--memory-ceiling には、512mb や 8gb のように {{.least}} 以上のサイズを指定してください。"
bad_steps: "--step-limit には 1 以上の数を指定してください。"
