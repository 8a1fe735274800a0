asking:
  summary: このサーバーへ移動中のスロットを、次のコマンドで使えるようにします。
cluster:
  summary: クラスターの状態を調べ、管理します。
cluster|addslots:
  summary: このノードにスロットを割り当てます。
cluster|addslotsrange:
  summary: このノードにスロットを範囲で割り当てます。
cluster|bumpepoch:
  summary: このノードの構成エポックを上げ、その構成を優先させます。
cluster|count-failure-reports:
  summary: あるノードの障害を報告しているノードを数えます。
cluster|countkeysinslot:
  summary: スロットにある、このノードのキーを数えます。
cluster|delslots:
  summary: スロットの担当ノードの情報を、このノードから消します。
cluster|delslotsrange:
  summary: 範囲内のスロットの担当ノードの情報を、このノードから消します。
cluster|failover:
  summary: このレプリカにプライマリの役割を引き継がせます。
cluster|flushslots:
  summary: この空のノードから、担当スロットをすべて外します。
cluster|forget:
  summary: このノードが知っているノードの一覧から 1 つを外します。
cluster|getkeysinslot:
  summary: スロットにある、このノードのキーを列挙します。
cluster|help:
  summary: CLUSTER のサブコマンドを列挙します。
cluster|info:
  summary: クラスターの稼働状況を表示します。
cluster|keyslot:
  summary: 16,384 個のスロットのうち、キーがどれに属するかを返します。
cluster|links:
  summary: このノードとほかのノードとの接続を表示します。
cluster|meet:
  summary: 別のノードをクラスターに参加させます。
cluster|migration:
  summary: このノードへのスロット単位の移行を開始、中止、表示します。
cluster|myid:
  summary: このノードの ID を返します。
cluster|myshardid:
  summary: このノードが属するシャードの ID を返します。
cluster|nodes:
  summary: このノードから見た、すべてのノードの情報を表示します。
cluster|replicas:
  summary: プライマリのレプリカを列挙します。
cluster|replicate:
  summary: このノードを別のノードのレプリカにします。
cluster|reset:
  summary: このノードからクラスターの情報を消します。
cluster|saveconfig:
  summary: このノードから見たクラスターの構成をディスクに書き出します。
cluster|set-config-epoch:
  summary: 新しいノードに最初の構成エポックを設定します。
cluster|setslot:
  summary: スロットを移動中にするか、担当ノードを指定します。
cluster|shards:
  summary: シャードごとのスロットとノードを表示します。
cluster|slaves:
  summary: プライマリのレプリカを列挙します。CLUSTER REPLICAS の旧名です。
cluster|slot-stats:
  summary: スロットごとの使用状況を表示します。
cluster|slots:
  summary: スロットの範囲ごとに、担当するノードを列挙します。
cluster|syncslots:
  summary: 2 つのノード間でスロットの移行を進めます。ノードが送るコマンドです。
readonly:
  summary: この接続で、クラスターのレプリカから読めるようにします。
readwrite:
  summary: この接続の読み出し先をプライマリに戻します。
