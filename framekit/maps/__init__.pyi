from .compare import compare_map as compare_map
from .compare import write_comparison as write_comparison
from .infer import check_map as check_map
from .infer import infer_map as infer_map
from .semantic_map import SemanticMap as SemanticMap
from .semantic_map import read_edges as read_edges
from .semantic_map import write_map as write_map
